# Sets `variable` to the folder of a C dependency's source, unless the user has given one.
function(springlab_source name variable)
  if(NOT EXISTS "${${variable}}")
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/ci/fetch-source ${name}
      OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} ${folder} CACHE PATH "The source of ${name}" FORCE)
  endif()
endfunction()
