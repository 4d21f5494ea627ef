"""The rating lists in the folder of events: loading them, searching them, and using them."""
