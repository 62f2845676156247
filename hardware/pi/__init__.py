"""The Raspberry Pi as an appliance: its installation, its watchdog and its storage."""
