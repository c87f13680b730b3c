//! The pattern browser, and the reader of comments.
