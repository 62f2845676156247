"""The staff's menu, behind the key switch or a PIN."""
