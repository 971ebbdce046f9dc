"""Double Solitaire without Discord: rules, solver and use cases."""
