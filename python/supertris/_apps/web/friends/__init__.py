"""Games between friends on different devices, with the server as their referee."""
