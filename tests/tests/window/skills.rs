//! The Skills screen.
