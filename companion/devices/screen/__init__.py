"""The table screen: a page for a phone, tablet or television. It sees only what the host shows."""
