"""The office: the floor's pages in a browser, and the same figures for the `fleet` commands.

Theory of operation. The office has no rights of its own. Each member of staff is a role in the
database, and each request from their browser is run on a new connection under that role
(sessions.py). So the database checks every password, and its grants (sql/managing.sql) decide what
each job may do. A page's work is a plain function of a `Desk`, and site.py lists them all.
"""
