"""The Streamlit app. It holds only drafts: whatever matters is in the campaign file."""
