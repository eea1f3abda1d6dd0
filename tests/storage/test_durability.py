from benchmarks.durability import kill_writers, race_writers


def test_a_killed_writer_loses_nothing_acknowledged_and_leaves_nothing_half_done(tmp_path):
    report = kill_writers(tmp_path, kills=3)
    assert report.faults == []
    assert report.acknowledged >= 3


def test_racing_processes_spend_each_credit_once(tmp_path):
    report = race_writers(tmp_path, racers=3, rulings=8)
    assert report.faults == []
    assert 0 < report.acknowledged < 2 * 8
