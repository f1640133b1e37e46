"""Reading and checking what people type or save."""
