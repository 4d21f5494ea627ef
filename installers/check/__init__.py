"""The checks of the downloads. Each installs in a scratch folder, and listens only on loopback."""
