# Usage: tkscid scid.tcl BASE PGN ROUNDS FEN...
# Prints the seconds of CPU for the import, then a line for each position: its games, and the
# seconds of CPU for its opening tree.
proc cpu {} {
    set file [open /proc/self/stat]
    set fields [split [lindex [split [read $file] ")"] end] " "]
    close $file
    expr {([lindex $fields 12] + [lindex $fields 13]) / 100.0}
}

set positions [lassign $argv path pgn rounds]
set before [cpu]
set base [sc_base create SCID4 $path]
sc_base import $base $pgn
sc_base close $base
puts "0 [expr {[cpu] - $before}]"

set base [sc_base open $path]
foreach fen $positions {
    sc_game new
    sc_game startBoard $fen
    set before [cpu]
    for {set round 0} {$round < $rounds} {incr round} {
        sc_filter search $base dbfilter board nocache
        sc_tree stats $base dbfilter 0 alpha
    }
    puts "[sc_filter count $base dbfilter] [expr {([cpu] - $before) / $rounds}]"
}
sc_base close $base
exit
