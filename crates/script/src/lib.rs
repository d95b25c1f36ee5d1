//! Values, and the Groovy subset with its smaller dialects.
