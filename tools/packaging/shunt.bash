# shellcheck shell=bash
# The words come from the program's own help, so they cannot fall behind it.

_shunt() {
  local program=$1 word=$2 previous=$3 words=
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')"
  elif [[ $word == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -E '^ +-' | grep -oE -- '--[a-z-]+')
  else
    case $previous in
      --game | generate) words=$("$program" strategies | grep '^[a-z]') ;;
      --strategy) words=$("$program" strategies | sed -n 's/^  \([a-z]\+\) .*/\1/p') ;;
      --method) words="grid random guided" ;;
      --format) words="text markdown csv runs-csv json html" ;;
      --group-by) words="size colours pieces density turns" ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | sort -u)
}

complete -o default -F _shunt shunt
