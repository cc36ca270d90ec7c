"""What a kernel depends on, found with clang's front end. Nothing here touches a device."""
