#compdef sconce
# Commands, options and their words come from --help, so they are those of the installed program.

local line action
local -a names specs match mbegin mend

for line in ${(f)"$(LC_ALL=C sconce --help)"}; do
    [[ $line =~ '^  sconce ([a-z-]+) .*  (.*)' ]] && names+=("$match[1]:$match[2]")
done
if (( CURRENT == 2 )); then
    _alternative 'commands:command:{_describe command names}' 'files:file:_files'
    return
fi
# Anything but a command would be taken for a file to open.
(( $names[(I)${(b)words[2]}:*] )) || return 1

for line in ${(f)"$(LC_ALL=C sconce $words[2] --help)"}; do
    [[ $line =~ '^  (-(.), )?(--[a-z-]+)(=([^ ]+))? +(.*)' ]] || continue
    case $match[5] in
    [a-z]*) action="(${match[5]//[|,]/ })" ;;
    OUT* | LEVEL | FILE | DIR*) action=_files ;;
    *) action=' ' ;;
    esac
    specs+=("*$match[3]${match[5]:+=}[$match[6]]${match[5]:+:$match[5]:$action}")
    [[ -n $match[2] ]] && specs+=("-${match[2]}[$match[6]]${match[5]:+:$match[5]:$action}")
done
shift words
(( CURRENT-- ))
_arguments $specs ':file:_files'
