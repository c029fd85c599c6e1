"""What a visitor has chosen and made. Every change is a pure function from one state to the next."""
