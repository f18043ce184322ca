"""Code that runs inside a server's process.

It imports nothing else of ours, and its siblings only relatively: boot.py loads it under another
name, which keeps gymnasium and NumPy (slow to import, and threaded) out of the server.
"""
