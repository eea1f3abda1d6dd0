"""The Streamlit entry: `streamlit run app.py` serves the same table as `adjudicate app`."""

import streamlit as st

from assistant.ui import server
from assistant.ui.pages import show

app = st.App(show, routes=server.ROUTES, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
