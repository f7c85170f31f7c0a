//! What the fuzz targets share.

use std::fmt::Display;

/// Whatever the input was, a message about it is one line that cannot drive a terminal.
pub fn assert_plain_line(message: impl Display) {
    let message = message.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}
