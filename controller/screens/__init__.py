"""What a home table and a kiosk both show: hands as scenes, menus, keyboards and help."""
