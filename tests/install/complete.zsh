# Usage: zsh complete.zsh FOLDER_OF_FUNCTIONS, with a command line on each line of standard input.
# Types each into an interactive shell, presses Tab, and prints a line of what is offered.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; bindkey -e"
zpty -w shell 'compadd() {
    local -a offered
    [[ " $* " == *" -"[OAD]" "* ]] && { builtin compadd "$@"; return }
    builtin compadd -O offered "$@"
    print -l -- $offered >>offered
    builtin compadd "$@"
}'
while IFS= read -r line; do
    : >offered
    # Not Ctrl+U to clear the line: a terminal that is not yet raw would take that itself.
    zpty -w shell "$line"$'\t\C-x\C-k''echo $((6 * 7))end'
    zpty -r shell reply '*42end*'
    print -- $(sort -u offered)
done
zpty -d shell
