"""Measuring strategies with simulated users and stored sessions."""
