# Writes loopcheck.1 from the program's own help, so that the two cannot disagree.

function(read_help variable)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_help(overview)
string(REGEX MATCH "Commands:\n(  [^\n]+\n)+" list "${overview}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${list}")
list(TRANSFORM commands STRIP)

foreach(command IN LISTS commands)
  read_help(help ${command})
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "'" "\\(aq" help "${help}")
  string(REPLACE "`" "\\(ga" help "${help}")
  string(REPLACE "\n." "\n\\&." help "${help}")
  string(APPEND COMMANDS ".SS ${command}\n.nf\n${help}.fi\n")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/loopcheck.1.in loopcheck.1 @ONLY)
file(TOUCH loopcheck.1)
