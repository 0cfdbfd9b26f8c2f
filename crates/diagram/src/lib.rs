//! A board with its marks, or a whole game, as a picture or a page. Its API is not promised.
