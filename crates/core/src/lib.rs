//! The rules of chess, its notations, game trees and PGN.
