"""Where launches come from: a script, a suite, a capture, or a command under the layer."""
