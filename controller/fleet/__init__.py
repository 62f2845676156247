"""Several kiosks as one floor, on PostgreSQL. A kiosk on its own imports none of this."""

from controller.system.errors import UserError

try:
    import psycopg  # noqa: F401
except ImportError:
    raise UserError(
        "a fleet needs psycopg: in Feltwork's folder, run its own pip with `install '.[fleet]'`"
    ) from None
