"""Other people's data: pinned downloads, and tables that dependencies ship."""
