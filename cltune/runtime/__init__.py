"""Devices, contexts, queues and memory, and what differs between drivers."""
