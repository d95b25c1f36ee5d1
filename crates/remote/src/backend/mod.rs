//! The `Backend` that sends a form's requests to a real server.
