"""Importing with a preview, and downloading."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from assistant.campaign.importing import Preview
from assistant.files.encoding import encoding_for
from assistant.files.spreadsheet import MAX_BYTES
from assistant.games.phrases import counted
from assistant.storage.journal import Stamp
from assistant.ui.acting import act, explained
from assistant.ui.text import box, each, write

PREVIEWED = 12

_Item = TypeVar("_Item")


def download(text: str, name: str, content: Callable[[], str]) -> None:
    """Draws a button for a file, which is made only when asked for."""
    encoding = encoding_for(name)
    st.download_button(text, lambda: content().encode(encoding), name, on_click="ignore", icon=":material/download:")


def importer(
    noun: str,
    preview: Callable[[bytes], Preview[_Item]],
    describe: Callable[[_Item], str],
    run: Callable[[bytes, Callable[[int, int], object], Stamp], str],
    even_if_known: bool = False,
) -> None:
    """Draws an uploader, what the file would import, and the button that imports it."""
    # A new key is the only way to empty an uploader.
    imports = st.session_state.get(f"imported-{noun}", 0)
    upload = st.file_uploader(
        "A CSV, xlsx or JSON file", key=f"upload-{noun}-{imports}", max_upload_size=MAX_BYTES // 2**20
    )
    if upload is None:
        return
    with explained():
        data = upload.getvalue()
        found = preview(data)
        write(
            box(
                "strong",
                f"{counted(len(found.new), noun)} to import"
                + (f"; {found.known:,} already there" if found.known else ""),
            ),
            each("entry", map(describe, found.new[:PREVIEWED])),
            box("quiet", f"… and {len(found.new) - PREVIEWED:,} more" if len(found.new) > PREVIEWED else ""),
        )

        def import_file(stamp: Stamp) -> str:
            bar = st.progress(0.0, "Reading the words")
            return run(data, lambda done, total: bar.progress(done / total, "Reading the words"), stamp)

        if act(
            "Import",
            f"import-{upload.file_id}",
            import_file,
            receipt=True,
            type="primary",
            disabled=not (found.new or even_if_known),
        ):
            st.session_state[f"imported-{noun}"] = imports + 1
