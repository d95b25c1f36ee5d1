//! What an Axelor server does in a request: evaluation, repositories, stand-ins and saves.
