# shellcheck shell=bash
# Commands, options and their words come from --help, so they are those of the installed program.

_sconce_help() {
    LC_ALL=C sconce "$@" --help 2>/dev/null
}

_sconce_offer_words() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$2")
}

_sconce_offer_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$1")
}

_sconce() {
    local typed=$2 option=$3 help value
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _sconce_offer_words "--help $(_sconce_help | sed -n 's/^  sconce \([a-z-]\+\) .*/\1/p')" "$typed"
        _sconce_offer_files "$typed"
        return
    fi
    # Anything but a command would be taken for a file to open.
    [[ $(_sconce_help) == *"  sconce ${COMP_WORDS[1]} "* ]] || return 0
    help=$(_sconce_help "${COMP_WORDS[1]}")

    # Bash splits --option=value into three words.
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $typed == = ]] && typed=
    [[ $option == -o ]] && option=--output
    [[ $option == --* && $help =~ " $option="([^ ]+) ]] && value=${BASH_REMATCH[1]}

    case ${value:-} in
    [a-z]*) _sconce_offer_words "${value//[|,]/ }" "$typed" ;;
    OUT* | LEVEL | FILE | DIR*) _sconce_offer_files "$typed" ;;
    '')
        if [[ $typed == -* ]]; then
            _sconce_offer_words "$(sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p' <<<"$help")" "$typed"
        else
            _sconce_offer_files "$typed"
        fi
        ;;
    esac
}

complete -F _sconce sconce
