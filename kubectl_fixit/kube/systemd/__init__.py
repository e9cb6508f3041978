"""The command line that systemd gives a service, worked out from its files."""
