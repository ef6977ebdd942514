# Does the main jobs with an installed command line. The arguments are the command that runs it.
use_program() {
    local lifescope=("$@")
    rm -rf "$home"/{class,work,kept,end.rle}
    "${lifescope[@]}" --version | expect "lifescope $version"

    # The text board, from a file as Notepad saves it.
    printf '.X.\r\n.X.\r\n.X.\r\n' >"$home/blinker.txt"
    "${lifescope[@]}" print blinker.txt -g 1 | expect XXX

    # The R-pentomino's and the acorn's figures are published.
    "${lifescope[@]}" identify r-pentomino | expect 'generation 1103 with 116 cells'
    local job=(run acorn -g 5206 --checkpoint kept -o end.rle --json)
    "${lifescope[@]}" "${job[@]}" | expect '"population":633'
    "${lifescope[@]}" "${job[@]}" 2>&1 | expect 'already holds the result'
    "${lifescope[@]}" run gosper-glider-gun -g 3e499 --json | expect '0036,'

    printf 'local g = golly()\r\ng.run(1103)\r\n' >"$home/run.lua"
    "${lifescope[@]}" script run.lua r-pentomino --json | expect '"population":116'

    # A right answer and a wrong one, with CRLF.
    "${lifescope[@]}" print blinker.txt -g 3 | sed 's/$/\r/' >"$home/right.txt"
    sed '0,/XXX/s//XX./' "$home/right.txt" >"$home/wrong.txt"
    "${lifescope[@]}" check blinker.txt right.txt --json | expect '"verdict":"right"'
    { "${lifescope[@]}" check blinker.txt wrong.txt --json || true; } | expect '"verdict":"wrong"'
}
