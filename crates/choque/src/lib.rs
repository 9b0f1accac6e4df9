//! Exact, fast 2D collision for sprite and tile games.
