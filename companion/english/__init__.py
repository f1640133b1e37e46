"""Everything that the table hears, reads or says. The rest of the program knows things only by their ids."""
