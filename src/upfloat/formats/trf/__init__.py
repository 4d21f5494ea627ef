"""FIDE's Tournament Report File: TRF06, TRF16, TRF-2026 and the XX? and BB? extensions."""
