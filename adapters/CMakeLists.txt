# An installed JavaScript adapter carries the libraries with which it parses a bot, so that it works under
# any Node.js. The build folder links to the source tree, where the adapter finds Debian's copies itself.
find_path(NOTAKTO_NODE_MODULES eslint-scope/package.json PATHS /usr/share/nodejs NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder that holds the npm packages acorn, eslint-scope, esrecurse and estraverse")
if(NOT NOTAKTO_NODE_MODULES)
  message(STATUS "Without acorn and eslint-scope, an installed notakto cannot prove JavaScript bots")
  return()
endif()

set(destination ${CMAKE_INSTALL_DATADIR}/notakto/adapters/js/node_modules)
if(SKBUILD)
  set(destination notakto/${destination} COMPONENT wheel)
endif()
foreach(package IN ITEMS acorn eslint-scope esrecurse estraverse)
  install(DIRECTORY ${NOTAKTO_NODE_MODULES}/${package} DESTINATION ${destination}
          REGEX "/(bin|lib)$|[.](map|mjs|ts)$" EXCLUDE)
endforeach()
if(NOTAKTO_NODE_MODULES STREQUAL /usr/share/nodejs)
  set(built_in_packages ${built_in_packages} node-acorn node-eslint-scope node-esrecurse node-estraverse PARENT_SCOPE)
endif()
