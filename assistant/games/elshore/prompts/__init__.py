"""What Elshore asks the GM and the players, and the actions that answer it."""
