# shellcheck shell=bash
# Completion for loopcheck. Commands, options and formats come from the program's own help.

_loopcheck() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} choices
  # Bash makes three words of --option=value.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=

  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  elif [[ $previous == --format ]]; then
    choices=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  --format=[A-Z]* *//p')
    choices=${choices//|/ }
  elif [[ $previous == --level ]]; then
    choices='ecmascript documented implementation'
  elif [[ $previous == --runtime ]]; then
    mapfile -t COMPREPLY < <(compgen -c -- "$word")
    return
  elif [[ $word == -* ]]; then
    choices=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
  fi
  # With no choices, Bash completes file names.
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _loopcheck loopcheck
