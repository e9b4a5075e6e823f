//! From text to levels with their places, and from levels to text.
