"""What the explainers of all pairing systems share: reasons, verdicts and base classes."""
