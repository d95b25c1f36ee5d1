# Stand-ins for what cannot be interpreted. Unlike the defaults, they win over the source. A workspace's entry replaces
# the one here.
java: {}
