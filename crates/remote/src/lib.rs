//! The HTTP back end, and pulling from a server.
