"""Named facts about live state that a fix checks or waits for."""
