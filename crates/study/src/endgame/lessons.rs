//! The course's positions and texts. A text names no square or colour, since the position also
//! comes mirrored. The side to move is the user's.

use super::course::Chapter::*;
use super::course::Fresh::{Anywhere, Listed, Nearby};
use super::course::{Chapter, Fresh, Lesson};
use super::judge::Goal::{self, Hold, Win};

const fn lesson(
    (chapter, goal, title): (Chapter, Goal, &'static str),
    (fen, fresh): (&'static str, Fresh),
    text: &'static str,
) -> Lesson {
    Lesson { chapter, goal, title, text, fen, fresh }
}

#[rustfmt::skip]
pub(super) static LESSONS: &[Lesson] = &[
    lesson((Mates, Win, "Two rooks"), ("8/8/8/4k3/8/8/8/R3K2R w", Anywhere),
        "One rook fences the king in, and the other checks it one line further back. Then they swap \
         jobs. When the king comes near a rook, slide that rook to the far side."),
    lesson((Mates, Win, "Queen"), ("8/8/8/4k3/8/8/8/3QK3 w", Anywhere),
        "Stay a knight's move from the king, and it has to give ground. Once it is on the edge, \
         leave it two squares to walk between, and bring your own king."),
    lesson((Mates, Win, "Beware of stalemate"), ("7k/8/8/6Q1/8/8/8/4K3 w", Nearby),
        "A king in the corner has hardly any moves. Before each of yours, find the square that it \
         will go to. The queen has done her work: it is your king's turn."),
    lesson((Mates, Win, "Rook"), ("8/8/8/4k3/8/8/8/R3K3 w", Anywhere),
        "The rook shuts the king in a box, and your king helps to shrink it. Check when the kings \
         face each other. If they do not yet, a waiting move with the rook makes them."),
    lesson((Mates, Win, "Two bishops"), ("8/8/8/4k3/8/8/8/2B1KB2 w", Anywhere),
        "Side by side, the bishops make a wall. Move it forward a diagonal at a time, with your king \
         guarding the gap. The mate is in a corner, with your king a knight's move from it."),
    lesson((Mates, Win, "Bishop and knight: along the edge"), ("7k/8/5K2/4N3/8/3B4/8/8 w", Nearby),
        "Mate can be forced only in a corner of the bishop's colour. The knight turns the king out of \
         the other one, then zigzags along in a W, taking the squares that the bishop cannot."),
    lesson((Mates, Win, "Bishop and knight"), ("8/8/8/4k3/8/8/8/1N2KB2 w", Anywhere),
        "Bring all three pieces to the centre, and push with the king. Your opponent will run to the \
         safe corner; drive on from there along the edge. You have 50 moves, and may need 33."),

    lesson((Square, Win, "Outside the square"), ("8/8/8/5k2/P7/8/8/7K w", Nearby),
        "Picture a square whose side runs from the pawn to its last rank. A king that cannot step \
         into it will never catch the pawn. Count, and do not lose a move."),
    lesson((Square, Win, "The double step"), ("8/8/8/8/8/6k1/P7/7K w", Nearby),
        "A pawn at home is as fast as one on the third rank, so draw its square from there."),
    lesson((Square, Hold, "Into the square"), ("7k/8/8/5K2/1p6/8/8/8 w", Nearby),
        "Step into the pawn's square at once, and stay in it as it shrinks. A diagonal takes a king \
         no longer than a straight line."),
    lesson((Square, Hold, "Réti's two goals"), ("7K/8/k1P5/7p/8/8/8/8 w", Nearby),
        "You can neither catch their pawn nor save your own. But on the diagonal your king nears \
         both at once, and each move spent on your pawn is one that theirs does not run."),
    lesson((Square, Win, "Shouldering"), ("8/p4K2/P7/8/8/8/1k6/8 w", Nearby),
        "Many routes to the pawn are equally short. Take the one that stands in the other king's \
         way, or it arrives just in time to shut you in."),

    lesson((Opposition, Win, "Take the opposition"), ("8/8/4k3/8/8/4K3/4P3/8 w", Nearby),
        "When the kings face each other with one square between, the side to move must give way. \
         Face the king, and when it steps aside, go forward on the other side. The pawn can wait."),
    lesson((Opposition, Win, "A move in hand"), ("8/8/4k3/8/4K3/8/4P3/8 w", Nearby),
        "They have the opposition, but your pawn can spend a move and hand the turn back. That is \
         why the king goes first."),
    lesson((Opposition, Win, "Key squares"), ("5k2/8/8/8/1P6/8/8/3K4 w", Nearby),
        "The three squares two ranks ahead of the pawn are its key squares: with your king on one, \
         you win whoever moves. Head for the one that is farthest from the other king."),
    lesson((Opposition, Win, "King on the sixth"), ("4k3/8/4K3/4P3/8/8/8/8 w", Nearby),
        "On the sixth rank in front of its pawn, the king wins with or without the opposition. Step \
         aside and push, so that the pawn reaches the seventh without check."),
    lesson((Opposition, Win, "The knight's pawn"), ("6k1/8/6K1/6P1/8/8/8/8 w", Nearby),
        "Next to the corner, a careless push ends in stalemate. Put your king on the edge, so that \
         theirs is squeezed out towards the middle."),
    lesson((Opposition, Hold, "Guard the key squares"), ("8/4p3/4k3/8/8/4K3/8/8 w", Nearby),
        "Keep their king from getting two ranks ahead of its pawn. Face it whenever it comes \
         forward, and follow it sideways."),
    lesson((Opposition, Hold, "Straight back"), ("8/8/8/8/4pk2/8/4K3/8 w", Nearby),
        "Stand right in front of the pawn when you can, and face the king when it comes alongside. \
         When you have to give ground, go straight back."),
    lesson((Opposition, Hold, "Lose the pawn, keep the draw"), ("8/8/8/3p4/3Pk3/2K5/8/8 w", Nearby),
        "Your pawn cannot be saved. Wait where you can face their king just after it has captured."),
    lesson((Opposition, Win, "The trébuchet"), ("8/8/2K5/4p3/4P3/6k1/8/8 w", Nearby),
        "When each king guards its own pawn and attacks the other, whoever must move loses. Attack \
         from behind first, so that you are the last to arrive."),

    lesson((RookPawns, Hold, "Run for the corner"), ("8/8/8/8/p1k5/8/3K4/8 w", Nearby),
        "A king in front of a rook's pawn can never be driven out. Get there before their king bars \
         the way."),
    lesson((RookPawns, Hold, "Shut the king in"), ("8/8/8/8/p7/k7/3K4/8 w", Nearby),
        "The corner is out of reach, but the bishop's file will do. From there you keep their king \
         on the edge, in the way of its own pawn."),
    lesson((RookPawns, Win, "Win with a rook's pawn"), ("8/4k3/8/1K6/P7/8/8/8 w", Nearby),
        "It wins only if your king reaches the seventh rank on the knight's file. Keep the other \
         king away from the corner, and push later."),

    lesson((Breakthroughs, Win, "Two against one"), ("3k4/p7/P7/1P6/8/8/8/7K w", Listed(&[
        "8/p2k4/P7/1P6/8/8/8/6K1 w", "8/p7/P2k4/1P6/8/8/8/7K w"])),
        "One pawn seems to hold two. Offer the rear one: what counts is not how many pawns you \
         have, but how near one is to its last rank."),
    lesson((Breakthroughs, Win, "Three against three"), ("7k/ppp5/8/PPP5/8/8/8/7K w", Listed(&[
        "6k1/ppp5/8/PPP5/8/8/8/6K1 w", "8/ppp5/7k/PPP5/8/8/7K/8 w", "8/ppp5/8/PPP3k1/8/8/8/6K1 w"])),
        "Push the middle pawn. Whichever side captures it, offer a second pawn on the other side, \
         and the third runs through."),
    lesson((Breakthroughs, Hold, "Stop the breakthrough"), ("7k/8/8/8/ppp5/8/PPP5/7K w", Listed(&[
        "6k1/8/8/8/ppp5/8/PPP5/7K w"])),
        "They threaten to give up two pawns and queen the third. Only your middle pawn can prevent \
         it. Afterwards, bring the king."),

    lesson((Queen, Win, "Queen against a centre pawn"), ("Q7/1K6/8/8/8/8/3pk3/8 w", Nearby),
        "Come closer with checks and pins until the king has to stand in front of its pawn. Each \
         time it does, your own king gains a step."),
    lesson((Queen, Hold, "The bishop's pawn holds"), ("8/1KP5/8/1q6/8/8/8/6k1 w", Nearby),
        "Stay on the corner's side of the pawn. When the queen would force you in front of it, go \
         into the corner instead: taking the pawn is stalemate."),
    lesson((Queen, Win, "The king is near enough"), ("8/8/8/3K4/8/8/pk6/4Q3 w", Nearby),
        "A rook's pawn usually draws by stalemate. With your king close, let it queen: the new \
         queen stands in the corner and cannot stop the mate."),
    lesson((Queen, Win, "Queen against rook"), ("1k6/1r6/2K5/Q7/8/8/8/8 w", Nearby),
        "If it were their move, the rook would have to leave its king. Lose a move with a triangle \
         of checks, and then hunt the loose rook with a fork."),

    lesson((RookAgainstPawn, Win, "Cut the king off"), ("7K/6R1/1k6/p7/8/8/8/8 w", Nearby),
        "Bar the king from its own fourth rank. If the pawn then runs alone, attack it as it reaches \
         the sixth. If it waits, bring your king."),
    lesson((RookAgainstPawn, Win, "Go round the other side"), ("8/4K3/8/3pk3/3R4/8/8/8 w", Nearby),
        "Your king must pass on the side that theirs has left. Keep a waiting move for the rook, so \
         that they have to choose first."),
    lesson((RookAgainstPawn, Hold, "Promote to a knight"), ("8/3KP2r/8/3k4/8/8/8/8 w", Nearby),
        "When a new queen would be mated, promote with check. Then keep the knight beside your king, \
         and the rook can do nothing."),
    lesson((RookAgainstPawn, Win, "Saavedra's pawn"), ("8/8/1KP5/3r4/8/8/8/k7 w", Nearby),
        "Walk down the board out of the checks, without letting the rook get behind the pawn. At \
         the end, look for stalemate before you choose your piece."),

    lesson((WrongBishop, Hold, "The safe corner"), ("8/4b3/8/8/5k1p/8/4K3/8 w", Nearby),
        "Their bishop does not cover the square where the rook's pawn promotes. Reach that corner, \
         and nothing can turn you out."),
    lesson((WrongBishop, Win, "Bar the corner"), ("4k3/8/8/5K1P/8/3B4/8/8 w", Nearby),
        "Your bishop is of the wrong colour, so their king must never reach the corner. Build a \
         fence with all three pieces before you push."),
    lesson((WrongBishop, Win, "The right bishop"), ("7k/8/6K1/7P/8/8/8/2B5 w", Nearby),
        "This bishop covers the corner, so it can check the king out. Only stalemate can spoil it."),

    lesson((Rooks, Win, "Lucena: build a bridge"), ("1K1k4/1P6/8/8/8/8/r7/2R5 w", Listed(&[
        "2K1k3/2P5/8/8/8/8/1r6/3R4 w", "3K1k2/3P4/8/8/8/8/2r5/4R3 w",
        "1K6/1P1k4/8/8/8/8/r7/2R5 w", "3K4/3P1k2/8/8/8/8/2r5/4R3 w",
        "2K5/2P1k3/8/8/8/1r6/8/3R4 w"])),
        "Check their king one file further away, and put your rook on the fourth rank. Then walk out \
         with your king. On the fifth rank, the rook can block the checks."),
    lesson((Rooks, Hold, "Philidor: the third rank"), ("1R6/8/8/8/3kp3/8/r7/4K3 w", Listed(&[
        "R7/8/8/8/2kp4/8/7r/3K4 w", "8/1R6/8/8/4pk2/8/r7/4K3 w",
        "8/7R/8/8/1kp5/8/6r1/2K5 w", "8/8/R7/4k3/4p3/8/7r/4K3 w"])),
        "Keep your king in front of the pawn, and your rook on your third rank, so that their king \
         cannot cross. When the pawn steps onto that rank, go far away and check from behind."),
    lesson((Rooks, Hold, "Philidor: check from behind"), ("8/8/8/8/3k4/1R2p3/r7/4K3 w", Listed(&[
        "8/8/8/8/5k2/R3p3/1r6/4K3 w", "8/8/8/8/2k5/3p2R1/7r/3K4 w",
        "8/8/8/8/3k4/2p4R/6r1/2K5 w"])),
        "The pawn has advanced, and taken away its own king's shelter. Leave the third rank at once \
         for the far end of the board, and keep checking."),
    lesson((Rooks, Hold, "Vančura: check from the side"), ("R7/6k1/P4r2/1K6/8/8/8/8 b", Listed(&[
        "R7/6k1/P4r2/8/2K5/8/8/8 b", "R7/7k/P4r2/1K6/8/8/8/8 b",
        "R7/6k1/P4r2/3K4/8/8/8/8 b", "R7/6k1/P4r2/K7/8/8/8/8 b"])),
        "Attack the rook's pawn from the side, which ties their rook to it. Check their king away \
         whenever it guards the pawn, and come back. If the pawn advances, get behind it."),
    lesson((Rooks, Win, "The skewer behind the pawn"), ("R7/P4k2/8/8/8/8/6K1/r7 w", Listed(&[
        "R7/P3k3/8/8/8/8/6K1/r7 w", "R7/P2k4/8/8/8/r7/5K2/8 w",
        "R7/P4k2/8/r7/8/8/8/6K1 w"])),
        "Their king has left the two safe squares near the far corner. Swing your rook round behind \
         it: if they take the pawn, a check along the rank wins their rook."),
];
