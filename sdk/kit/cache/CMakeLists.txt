target_sources(kernlight_kit PRIVATE disk_cache.cpp)
