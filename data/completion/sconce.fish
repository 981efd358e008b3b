# Commands, options and their words come from --help, so they are those of the installed program.

function __sconce_add_options --argument-names name
    for line in (LC_ALL=C sconce $name --help)
        string match -qr -- '^  (-(?<short>.), )?--(?<long>[a-z-]+)(=(?<value>\S+))? +(?<text>.*)' $line
        or continue
        set -l spec -l $long -d $text
        test -n "$short"; and set -a spec -s $short
        if string match -qr -- '^[a-z]' "$value"
            set -a spec -x -a (string replace -ar '[|,]' ' ' $value)
        else if string match -qr -- '^(OUT|LEVEL|FILE|DIR)' "$value"
            set -a spec -r -F
        else if test -n "$value"
            set -a spec -x
        end
        complete -c sconce -n "__fish_seen_subcommand_from $name" $spec
    end
end

for line in (LC_ALL=C sconce --help)
    set -l parts (string match -r -- '^  sconce ([a-z]+) .*  (.*)' $line); or continue
    complete -c sconce -n __fish_use_subcommand -a $parts[2] -d $parts[3]
    __sconce_add_options $parts[2]
end
complete -c sconce -n __fish_use_subcommand -l help -d 'List the commands'
complete -c sconce -n __fish_use_subcommand -l version -d 'Print the version'
