"""The web server that phones join. Only `link` and `addresses` load before it is wanted."""
