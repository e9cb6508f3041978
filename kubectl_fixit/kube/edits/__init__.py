"""Reading a machine's files with the place of every character, and changing only the bytes meant."""
