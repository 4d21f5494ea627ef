"""The whole desk as a static folder, which Pyodide runs in the visitor’s browser."""
