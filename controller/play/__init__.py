"""Playing hands, in the ways that a home table and a kiosk share."""
