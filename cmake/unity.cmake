# Most of the time that a small file takes goes on its headers and on the standard templates. So
# SUPERTRIS_UNITY_BUILD compiles a target as a few large files, in half the time. Names must
# therefore differ between a target's files, even in unnamed namespaces.
function(supertris_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SUPERTRIS_UNITY_BUILD}
                                             UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # A kernel stays alone, so that nothing else changes what the compiler inlines in it.
  list(FILTER sources EXCLUDE REGEX "/kernel[^/]*$")
  foreach(source IN LISTS sources)
    # The largest folders have groups of their own, which compile in parallel.
    set(group rest)
    if(source MATCHES "/src/(perft|positions)/")
      set(group counting)
    elseif(source MATCHES "/src/search/")
      set(group searching)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
