"""From people's labels to a profile: odds, thresholds, guidance and precedents."""
