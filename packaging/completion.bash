# shellcheck shell=bash
# Bash completion for interlab. Commands, options and their choices are read from its own help.

# The names of the exercises, and with "chapters" those of the chapters too.
_interlab_names() {
    local kit file
    kit=$(readlink -f "$(type -P "$1")")
    while [[ $kit == */* && ! -f $kit/starter/include/interlab.h ]]; do kit=${kit%/*}; done
    for file in "$kit"/chapters/*/*.cu; do
        file=${file%.cu}
        echo "${file##*/}"
        file=${file%/*}
        if [ "${2-}" = chapters ]; then echo "${file##*/}"; fi
    done
}

_interlab() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} words='' before=''
    local help
    help=$("$program" "$command" --help 2> /dev/null)
    if [ "$COMP_CWORD" -eq 1 ] || [ "$command" = help ]; then
        words="--help --version $("$program" --help | sed -n 's/^  \([a-z]*\)   *[^ ].*/\1/p')"
    elif [[ $word == -* ]]; then
        words="--help $(grep -E '^(Usage:| +(-|\[|interlab))' <<< "$help" | grep -oE -- '--[a-z][a-z-]*')"
    elif [ "$previous" = --only ]; then
        words=$(_interlab_names "$program" chapters)
        before=${word%"${word##*,}"}
    elif [[ $previous == --* ]]; then
        # From a line such as "--backend B   auto (the default), cpu or gpu; ...".
        words=$(sed -nE "s/ \\([^)]*\\)//g; s/^ +$previous [^ ]+ +(([a-z-]+, )*[a-z-]+ or [a-z-]+)([,;].*)?$/\\1/p" <<< "$help")
        words=${words/ or / } words=${words//,/}
    elif [ "$COMP_CWORD" -eq 2 ] && [[ $help =~ ^Usage:\ interlab\ $command\ \[?NAME ]]; then
        words=$(_interlab_names "$program")
    fi
    mapfile -t COMPREPLY < <(compgen -P "$before" -W "$words" -- "${word#"$before"}" | sort -u)
}

# With no word to offer, the shell completes file names.
complete -o default -F _interlab interlab ./interlab
